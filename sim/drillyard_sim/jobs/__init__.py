"""Long work as independent jobs: resumable, on this machine's cores or on a Dask cluster."""
