"""What every game has beyond one fight: secrets, talk, the notebook and prepared scenes."""
