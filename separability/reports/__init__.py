"""Steps as data, then sentences, then one document, then a writer for each format."""
