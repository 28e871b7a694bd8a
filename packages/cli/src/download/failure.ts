/** Why one module cannot be downloaded. */
export class DownloadFailure extends Error {}

/** A kind of source that Terraform fetches and tfsim does not, such as a bucket. Its module keeps its stand-in. */
export class UnsupportedSource extends DownloadFailure {}
