"""Square-grid Epic on paper."""
