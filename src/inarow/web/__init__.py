"""The local page: parse, call one function, answer."""
