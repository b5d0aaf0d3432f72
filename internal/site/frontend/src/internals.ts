// Exposes to the browser tests the functions that have a twin in Go, and those that take any text. No site includes it.
import { parseQuery } from "./search/query";
import { chunks, humps, stem } from "./search/tokens";
import { pastedKeys } from "./upgrade/pasted";

Object.assign(window, { internals: { chunks, humps, parseQuery, pastedKeys, stem } });
