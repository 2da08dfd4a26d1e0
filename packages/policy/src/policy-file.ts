export const POLICY_FILE = "faultpath.policy.yaml";
