package claude

// SkillFile makes a folder a skill.
const SkillFile = "SKILL.md"
