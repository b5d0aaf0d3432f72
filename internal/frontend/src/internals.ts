// Exposes to the browser tests the functions that have a twin in Go, and those that take any text. No site includes it.
import { parseQuery } from "./search/query";
import { chunks, humps, oneEditApart, stem } from "./search/tokens";
import { pastedKeys } from "./upgrade/pasted";

Object.assign(window, { internals: { chunks, humps, oneEditApart, parseQuery, pastedKeys, stem } });
