"""A battle, an army or a campaign as one file, which merges on another tablet."""
