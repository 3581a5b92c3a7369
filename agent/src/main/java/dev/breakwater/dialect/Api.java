package dev.breakwater.dialect;

/** The kind of operation that a request's path names. */
public enum Api {
  /** A conversation in its dialect's main form: chat completions, messages, generateContent. */
  CHAT,
  /** OpenAI's Responses API. */
  RESPONSES,
  EMBEDDING,
  /** Any other use of a model: plain completions, audio, images, moderation, reranking. */
  OTHER_INFERENCE,
  /** Changes nothing and generates nothing: a GET, a token count, a search. */
  LOOKUP,
  /** Everything else, which is taken to create state. */
  UNKNOWN
}
