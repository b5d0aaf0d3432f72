// Exposes to the browser tests the functions that have a twin in Go, and those that take any text. No site includes it.
import { parseQuery } from "./search/query";
import { stem } from "./search/english";
import { chunks, humps } from "./search/tokens";

Object.assign(window, { internals: { chunks, humps, parseQuery, stem } });
