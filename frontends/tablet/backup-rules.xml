<?xml version="1.0" encoding="utf-8"?>
<!-- What Android's own backup keeps. It keeps nothing at all of an app that has more than 25 MB. -->
<full-backup-content>
    <include domain="file" path="fortyfold" />
    <exclude domain="file" path="fortyfold/cache" />
    <exclude domain="file" path="fortyfold/backups" />
    <exclude domain="file" path="fortyfold/looks" />
</full-backup-content>
