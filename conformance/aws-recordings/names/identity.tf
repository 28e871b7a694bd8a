# rule: A role's name is unique in its account, whatever its path.

resource "aws_iam_role" "deploy" {
  name               = "deploy"
  assume_role_policy = local.trust
}

resource "aws_iam_role" "deploy_by_path" {
  name               = "deploy"
  path               = "/team/"
  assume_role_policy = local.trust
  depends_on         = [aws_iam_role.deploy]
}

resource "aws_iam_role" "deploy_elsewhere" {
  provider           = aws.other_account
  name               = "deploy"
  assume_role_policy = local.trust
  depends_on         = [aws_iam_role.deploy]
}

# rule: A user's name is unique.

resource "aws_iam_user" "ci" {
  name = "ci"
}

resource "aws_iam_user" "ci_again" {
  name       = "ci"
  depends_on = [aws_iam_user.ci]
}

# rule: A group's name is unique.

resource "aws_iam_group" "staff" {
  name = "staff"
}

resource "aws_iam_group" "staff_again" {
  name       = "staff"
  depends_on = [aws_iam_group.staff]
}

# rule: A managed policy's name is unique.

resource "aws_iam_policy" "read" {
  name   = "read"
  policy = local.policy
}

resource "aws_iam_policy" "read_again" {
  name       = "read"
  policy     = local.policy
  depends_on = [aws_iam_policy.read]
}

# rule: An instance profile's name is unique.

resource "aws_iam_instance_profile" "web" {
  name = "web"
}

resource "aws_iam_instance_profile" "web_again" {
  name       = "web"
  depends_on = [aws_iam_instance_profile.web]
}

# rule: An account has one OpenID Connect provider for each URL.

resource "aws_iam_openid_connect_provider" "login" {
  url             = "https://login.example.com"
  client_id_list  = ["app"]
  thumbprint_list = ["0123456789012345678901234567890123456789"]
}

resource "aws_iam_openid_connect_provider" "login_again" {
  url             = "https://login.example.com"
  client_id_list  = ["app"]
  thumbprint_list = ["0123456789012345678901234567890123456789"]
  depends_on      = [aws_iam_openid_connect_provider.login]
}

# rule: A key's alias is unique.

resource "aws_kms_key" "aliased" {

}

resource "aws_kms_alias" "data" {
  name          = "alias/data"
  target_key_id = aws_kms_key.aliased.key_id
}

resource "aws_kms_alias" "data_again" {
  name          = "alias/data"
  target_key_id = aws_kms_key.aliased.key_id
  depends_on    = [aws_kms_alias.data]
}

# rule: A secret's name is unique.

resource "aws_secretsmanager_secret" "token" {
  name = "token"
}

resource "aws_secretsmanager_secret" "token_again" {
  name       = "token"
  depends_on = [aws_secretsmanager_secret.token]
}

# rule: A group's name is unique in its user pool.

resource "aws_cognito_user_pool" "people" {
  name = "people"
}

resource "aws_cognito_user_group" "admins" {
  name         = "admins"
  user_pool_id = aws_cognito_user_pool.people.id
}

resource "aws_cognito_user_group" "admins_again" {
  name         = "admins"
  user_pool_id = aws_cognito_user_pool.people.id
  depends_on   = [aws_cognito_user_group.admins]
}
