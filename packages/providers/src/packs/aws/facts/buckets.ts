const ofBucket = (settings: readonly string[]): string => settings.map((setting) => `s3_bucket_${setting}`).join(" ");

/** The types that each set something of which a bucket has one. */
export const BUCKET_SETTINGS: string = ofBucket([
  "accelerate_configuration",
  "acl",
  "cors_configuration",
  "lifecycle_configuration",
  "logging",
  "notification",
  "object_lock_configuration",
  "ownership_controls",
  "policy",
  "public_access_block",
  "replication_configuration",
  "request_payment_configuration",
  "server_side_encryption_configuration",
  "versioning",
  "website_configuration",
]);

/** Of these a bucket has one for each name. */
export const NAMED_BUCKET_SETTINGS: string = ofBucket([
  "analytics_configuration",
  "intelligent_tiering_configuration",
  "inventory",
  "metric",
]);
