"""Looking back at what people played: the chances, the turning points and the spotlight."""
