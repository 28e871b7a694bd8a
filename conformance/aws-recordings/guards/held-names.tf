# rule: A deleted secret holds its name, unless it has no recovery window.

resource "aws_secretsmanager_secret" "recoverable" {
  name = "recoverable"
  lifecycle {
    replace_triggered_by = [terraform_data.later]
  }
}

resource "aws_secretsmanager_secret" "disposable" {
  name                    = "disposable"
  recovery_window_in_days = 0
  lifecycle {
    replace_triggered_by = [terraform_data.later]
  }
}

# rule: A log group with skip_destroy holds its name.

resource "aws_cloudwatch_log_group" "kept" {
  name         = "kept"
  skip_destroy = true
  lifecycle {
    replace_triggered_by = [terraform_data.later]
  }
}

# rule: A database parameter group with skip_destroy holds its name.

resource "aws_db_parameter_group" "kept" {
  name         = "kept"
  family       = "postgres16"
  skip_destroy = true
  lifecycle {
    replace_triggered_by = [terraform_data.later]
  }
}

# rule: A database's final snapshot is in the way of the next delete.

resource "aws_db_instance" "saved" {
  # moto gives every database the same resource id, so each needs a region to itself.
  region = "eu-west-3"

  identifier                = "saved"
  engine                    = "postgres"
  instance_class            = "db.t3.micro"
  allocated_storage         = 20
  username                  = "app"
  password                  = "made-up-password"
  final_snapshot_identifier = "last"
  lifecycle {
    replace_triggered_by = [terraform_data.later]
  }
}

# rule: A database cluster's final snapshot is in the way of the next delete.

resource "aws_rds_cluster" "saved" {
  cluster_identifier        = "saved"
  engine                    = "aurora-postgresql"
  master_username           = "app"
  master_password           = "made-up-password"
  final_snapshot_identifier = "last"
  lifecycle {
    replace_triggered_by = [terraform_data.later]
  }
}
