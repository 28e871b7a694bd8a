# rule: A role with force_detach_policies takes its attachments with it.

resource "aws_iam_role" "forced" {
  name                  = "forced"
  assume_role_policy    = local.trust
  force_detach_policies = true
  lifecycle {
    replace_triggered_by = [terraform_data.parents]
  }
}

resource "aws_iam_role_policy_attachment" "forced" {
  role       = aws_iam_role.forced.name
  policy_arn = aws_iam_policy.read.arn
}

# rule: A role takes its attachments with it even without force_detach_policies.

resource "aws_iam_role" "attached" {
  name               = "attached"
  assume_role_policy = local.trust
  lifecycle {
    replace_triggered_by = [terraform_data.parents]
  }
}

resource "aws_iam_role_policy_attachment" "attached" {
  role       = aws_iam_role.attached.name
  policy_arn = aws_iam_policy.read.arn
}

# rule: A role takes its own policies with it.

resource "aws_iam_role" "entitled" {
  name               = "entitled"
  assume_role_policy = local.trust
  lifecycle {
    replace_triggered_by = [terraform_data.parents]
  }
}

resource "aws_iam_role_policy" "entitled" {
  name   = "read"
  role   = aws_iam_role.entitled.name
  policy = local.policy
}

# rule: A deleted role leaves its instance profile.

resource "aws_iam_role" "profiled" {
  name               = "profiled"
  assume_role_policy = local.trust
  lifecycle {
    replace_triggered_by = [terraform_data.parents]
  }
}

resource "aws_iam_instance_profile" "profiled" {
  name = "profiled"
  role = aws_iam_role.profiled.name
}

# rule: A bucket with force_destroy takes its objects with it.

resource "aws_s3_bucket" "forced" {
  bucket        = "forced"
  force_destroy = true
  lifecycle {
    replace_triggered_by = [terraform_data.parents]
  }
}

resource "aws_s3_object" "forced" {
  bucket  = aws_s3_bucket.forced.bucket
  key     = "file"
  content = "text"
}

# rule: A bucket takes its policy with it.

resource "aws_s3_bucket" "governed" {
  bucket = "governed"
  lifecycle {
    replace_triggered_by = [terraform_data.parents]
  }
}

resource "aws_s3_bucket_policy" "governed" {
  bucket = aws_s3_bucket.governed.bucket
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Principal = { Service = "cloudtrail.amazonaws.com" }, Action = "s3:*", Resource = "arn:aws:s3:::governed/*" }]
  })
}

# rule: A log group takes its streams with it.

resource "aws_cloudwatch_log_group" "streamed" {
  name = "streamed"
  lifecycle {
    replace_triggered_by = [terraform_data.parents]
  }
}

resource "aws_cloudwatch_log_stream" "streamed" {
  name           = "out"
  log_group_name = aws_cloudwatch_log_group.streamed.name
}

# rule: An image repository takes its lifecycle policy with it.

resource "aws_ecr_repository" "pruned" {
  name = "pruned"
  lifecycle {
    replace_triggered_by = [terraform_data.parents]
  }
}

resource "aws_ecr_lifecycle_policy" "pruned" {
  repository = aws_ecr_repository.pruned.name
  policy = jsonencode({
    rules = [{
      rulePriority = 1
      selection    = { tagStatus = "any", countType = "imageCountMoreThan", countNumber = 5 }
      action       = { type = "expire" }
    }]
  })
}

# rule: A function takes its permissions with it.

resource "aws_lambda_function" "granted" {
  function_name = "granted"
  role          = aws_iam_role.function.arn
  package_type  = "Image"
  image_uri     = "123456789012.dkr.ecr.eu-west-1.amazonaws.com/app:1"
  lifecycle {
    # Against moto, an unchanged function plans an update.
    ignore_changes       = all
    replace_triggered_by = [terraform_data.parents]
  }
}

resource "aws_lambda_permission" "granted" {
  statement_id  = "events"
  function_name = aws_lambda_function.granted.function_name
  action        = "lambda:InvokeFunction"
  principal     = "events.amazonaws.com"
}

# rule: A catalog database takes its tables with it.

resource "aws_glue_catalog_database" "lake" {
  name = "lake"
  lifecycle {
    replace_triggered_by = [terraform_data.parents]
  }
}

resource "aws_glue_catalog_table" "lake" {
  name          = "clicks"
  database_name = aws_glue_catalog_database.lake.name
}

# rule: A table takes its items with it.

resource "aws_dynamodb_table" "seeded" {
  name         = "seeded"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  attribute {
    name = "id"
    type = "S"
  }
  lifecycle {
    replace_triggered_by = [terraform_data.parents]
  }
}

resource "aws_dynamodb_table_item" "seeded" {
  table_name = aws_dynamodb_table.seeded.name
  hash_key   = "id"
  item       = jsonencode({ id = { S = "one" } })
}

# rule: A route table takes its associations with it.

resource "aws_route_table" "associated" {
  vpc_id = aws_vpc.main.id
  lifecycle {
    replace_triggered_by = [terraform_data.parents]
  }
}

resource "aws_route_table_association" "associated" {
  subnet_id      = aws_subnet.b.id
  route_table_id = aws_route_table.associated.id
  lifecycle {
    ignore_changes = [route_table_id]
  }
}

# rule: A security group takes its rules with it.

resource "aws_security_group" "ruled" {
  name   = "ruled"
  vpc_id = aws_vpc.main.id
  lifecycle {
    replace_triggered_by = [terraform_data.parents]
  }
}

resource "aws_vpc_security_group_ingress_rule" "ruled" {
  security_group_id = aws_security_group.ruled.id
  ip_protocol       = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_ipv4         = "10.0.0.0/8"
  lifecycle {
    ignore_changes = [security_group_id]
  }
}
