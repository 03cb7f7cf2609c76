"""Pure folds from events to what people read: sheets, words, death reports and timelines."""
