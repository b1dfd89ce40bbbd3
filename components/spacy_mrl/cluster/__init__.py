"""Share work out over a Ray cluster, as shards in a folder that every machine can reach."""
