"""What requests and responses hold. Every field is named, so none can leak by default."""
