"""What results show: tables, tests, figures and errors, as a page and for a paper."""
