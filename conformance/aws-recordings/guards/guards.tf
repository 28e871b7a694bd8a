# rule: A protected table cannot be deleted.

resource "aws_dynamodb_table" "protected" {
  name                        = "protected"
  billing_mode                = "PAY_PER_REQUEST"
  hash_key                    = "id"
  deletion_protection_enabled = true
  attribute {
    name = "id"
    type = "S"
  }
}

# rule: A protected database cannot be deleted.

resource "aws_db_instance" "protected" {
  identifier          = "protected"
  engine              = "postgres"
  instance_class      = "db.t3.micro"
  allocated_storage   = 20
  username            = "app"
  password            = "made-up-password"
  deletion_protection = true
  skip_final_snapshot = true
}

# rule: A database is not deleted with no word on its final snapshot.

resource "aws_db_instance" "undecided" {
  # moto gives every database the same resource id, so each needs a region to itself.
  region = "eu-west-2"

  identifier        = "undecided"
  engine            = "postgres"
  instance_class    = "db.t3.micro"
  allocated_storage = 20
  username          = "app"
  password          = "made-up-password"
}

# rule: A protected database cluster cannot be deleted.

resource "aws_rds_cluster" "protected" {
  cluster_identifier  = "protected"
  engine              = "aurora-postgresql"
  master_username     = "app"
  master_password     = "made-up-password"
  deletion_protection = true
  skip_final_snapshot = true

  # Against moto, an unchanged cluster plans an update.
  lifecycle {
    ignore_changes = all
  }
}

# rule: A database cluster is not deleted with no word on its final snapshot.

resource "aws_rds_cluster" "undecided" {
  cluster_identifier = "undecided"
  engine             = "aurora-postgresql"
  master_username    = "app"
  master_password    = "made-up-password"

  # Against moto, an unchanged cluster plans an update.
  lifecycle {
    ignore_changes = all
  }
}

# rule: A protected instance cannot be deleted, except with force_destroy.

# moto heeds the protection only in an update.
resource "aws_instance" "protected" {
  ami                     = local.image
  instance_type           = "t3.micro"
  subnet_id               = aws_subnet.a.id
  disable_api_termination = var.later
}

resource "aws_instance" "forced" {
  ami                     = local.image
  instance_type           = "t3.micro"
  subnet_id               = aws_subnet.a.id
  disable_api_termination = var.later
  force_destroy           = true
}

# rule: An attribute cannot be removed from a user pool's schema.

resource "aws_cognito_user_pool" "people" {
  name = "people"
  dynamic "schema" {
    for_each = var.later ? ["staff"] : ["staff", "trial"]
    content {
      name                = schema.value
      attribute_data_type = "Boolean"
    }
  }
}
