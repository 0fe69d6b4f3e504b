"""Everything that students read, apart from the wording beside each formula."""
