import { openProject, type Project } from "@faultpath/pipeline/project";
import type { ProjectFlags } from "./flags";

export function projectFrom({ policy, atlas, allowPackCode }: ProjectFlags): Promise<Project> {
  return openProject({ policyFile: policy, packs: atlas, allowPackCode });
}
