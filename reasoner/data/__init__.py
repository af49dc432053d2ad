"""A model beside data: reading tables, testing independencies, suggesting edits, and drawing samples."""
