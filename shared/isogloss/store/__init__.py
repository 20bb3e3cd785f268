"""Everything that isogloss keeps, in one folder or bucket: uploads, jobs and results."""
