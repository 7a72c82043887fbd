"""What the cards are: data sheets, army cards, datacards and tables, each checked as it is read."""
