package dev.breakwater.config;

/** A family of request and response formats. */
public enum Dialect {
  OPENAI,
  ANTHROPIC,
  GEMINI,
  BEDROCK,
  OLLAMA,
  COHERE
}
