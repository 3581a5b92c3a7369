package dev.breakwater.http;

/** A captured request. Its body is empty where it has none, and is never modified. */
@SuppressWarnings(
    "ArrayRecordComponent") // A defensive copy would double the cost of large prompts.
public record Request(String method, Url url, Headers headers, byte[] body) {

  @Override
  public String toString() {
    return method + " " + url;
  }
}
