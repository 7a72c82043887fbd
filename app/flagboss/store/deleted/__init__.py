"""Recently deleted: putting things there, and bringing them back."""
