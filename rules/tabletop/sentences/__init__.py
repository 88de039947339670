"""One typed sentence about the ships on a sheet, such as `A1 fires at B1, close`."""
