"""One module or folder for each kind of question. `reasoner.registry` names them, and `base` says what each gives."""
