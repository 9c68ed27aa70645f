"""Reports: facts become sentences and blocks in one document, which a writer renders."""
