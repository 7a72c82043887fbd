"""The screens for what carries on between a campaign's battles."""
