"""The folder of tables and books, and the format of a book."""
