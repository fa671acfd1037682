"""What every search shares: one kind of question, a ledger of answers, and rounds of work."""
