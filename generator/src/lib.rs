mod diagnostic;
