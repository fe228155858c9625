"""For those who study encodings: export them, certify verdicts, and compare solvers."""
