"""Teaching with the expert's figures. Every judgement is made from one seat's view."""
