"""One proof in many jobs: on threads or a cluster, and across restarts."""
