-- How many times over to run the seeded trials. For a longer hunt, set GEOM2D_EFFORT=50.
return tonumber(os.getenv("GEOM2D_EFFORT") or "1")
