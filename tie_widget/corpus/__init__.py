"""The stored documents, with their ids and metadata."""
