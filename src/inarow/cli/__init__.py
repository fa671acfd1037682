"""The command line: parse, call one function, draw."""
