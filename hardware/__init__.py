"""The board as code: circuit, circuit boards, printed parts and bill of materials."""
