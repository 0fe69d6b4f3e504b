"""Problem and assignment files, read into typed records."""
