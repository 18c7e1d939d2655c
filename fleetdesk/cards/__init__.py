"""Design cards: text or files in, designs and doubts out."""
