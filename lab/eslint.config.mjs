import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config({ ignores: ["target"] }, js.configs.recommended, {
  files: ["src/**/*.ts"],
  extends: [typescript.configs.recommendedTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
  },
});
