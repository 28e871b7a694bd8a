# rule: A bucket's name is unique across accounts and regions.

resource "aws_s3_bucket" "assets" {
  bucket = "assets"
}

resource "aws_s3_bucket" "assets_elsewhere" {
  provider   = aws.other_account
  region     = "eu-west-2"
  bucket     = "assets"
  depends_on = [aws_s3_bucket.assets]
}

# rule: A log group's name is unique in its region.

resource "aws_cloudwatch_log_group" "app" {
  name = "app"
}

resource "aws_cloudwatch_log_group" "app_again" {
  name       = "app"
  depends_on = [aws_cloudwatch_log_group.app]
}

resource "aws_cloudwatch_log_group" "app_elsewhere" {
  region     = "eu-west-2"
  name       = "app"
  depends_on = [aws_cloudwatch_log_group.app]
}

# rule: A log stream's name is unique in its group.

resource "aws_cloudwatch_log_group" "streamed" {
  name = "streamed"
}

resource "aws_cloudwatch_log_stream" "out" {
  name           = "out"
  log_group_name = aws_cloudwatch_log_group.streamed.name
}

resource "aws_cloudwatch_log_stream" "out_again" {
  name           = "out"
  log_group_name = aws_cloudwatch_log_group.streamed.name
  depends_on     = [aws_cloudwatch_log_stream.out]
}

# rule: A launch template's name is unique.

resource "aws_launch_template" "node" {
  name = "node"
}

resource "aws_launch_template" "node_again" {
  name       = "node"
  depends_on = [aws_launch_template.node]
}

# rule: An image repository's name is unique.

resource "aws_ecr_repository" "app" {
  name = "app"
}

resource "aws_ecr_repository" "app_again" {
  name       = "app"
  depends_on = [aws_ecr_repository.app]
}

# rule: A table's name is unique.

resource "aws_dynamodb_table" "locks" {
  name         = "locks"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  attribute {
    name = "id"
    type = "S"
  }
}

resource "aws_dynamodb_table" "locks_again" {
  name         = "locks"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  attribute {
    name = "id"
    type = "S"
  }
  depends_on = [aws_dynamodb_table.locks]
}

# rule: A parameter's name is unique.

resource "aws_ssm_parameter" "url" {
  name  = "/app/url"
  type  = "String"
  value = "one"
}

resource "aws_ssm_parameter" "url_again" {
  name       = "/app/url"
  type       = "String"
  value      = "one"
  depends_on = [aws_ssm_parameter.url]
}

# rule: A queue's name is refused to a queue with other settings.

resource "aws_sqs_queue" "jobs" {
  name          = "jobs"
  delay_seconds = 1
}

resource "aws_sqs_queue" "jobs_again" {
  name          = "jobs"
  delay_seconds = 2
  depends_on    = [aws_sqs_queue.jobs]
}

# rule: An event bus's name is unique.

resource "aws_cloudwatch_event_bus" "orders" {
  name = "orders"
}

resource "aws_cloudwatch_event_bus" "orders_again" {
  name       = "orders"
  depends_on = [aws_cloudwatch_event_bus.orders]
}

# rule: A stream's name is unique.

resource "aws_kinesis_stream" "clicks" {
  name        = "clicks"
  shard_count = 1
}

resource "aws_kinesis_stream" "clicks_again" {
  name        = "clicks"
  shard_count = 1
  depends_on  = [aws_kinesis_stream.clicks]
}

# rule: A catalog database's name is unique.

resource "aws_glue_catalog_database" "lake" {
  name = "lake"
}

resource "aws_glue_catalog_database" "lake_again" {
  name       = "lake"
  depends_on = [aws_glue_catalog_database.lake]
}

# rule: A backup vault's name is unique.

resource "aws_backup_vault" "nightly" {
  name = "nightly"
}

resource "aws_backup_vault" "nightly_again" {
  name       = "nightly"
  depends_on = [aws_backup_vault.nightly]
}

# rule: A database parameter group's name is unique.

resource "aws_db_parameter_group" "tuned" {
  name   = "tuned"
  family = "postgres16"
}

resource "aws_db_parameter_group" "tuned_again" {
  name       = "tuned"
  family     = "postgres16"
  depends_on = [aws_db_parameter_group.tuned]
}

# rule: A file system's creation token is unique.

resource "aws_efs_file_system" "shared" {
  creation_token = "shared"
}

resource "aws_efs_file_system" "shared_again" {
  creation_token = "shared"
  depends_on     = [aws_efs_file_system.shared]
}

# rule: A mail template's name is unique.

resource "aws_ses_template" "welcome" {
  name    = "welcome"
  subject = "Welcome"
  text    = "Hello"
}

resource "aws_ses_template" "welcome_again" {
  name       = "welcome"
  subject    = "Welcome"
  text       = "Hello"
  depends_on = [aws_ses_template.welcome]
}
