"""The instructor's page: grading, deciding, and assistants' workbooks."""
