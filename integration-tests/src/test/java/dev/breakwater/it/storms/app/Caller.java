package dev.breakwater.it.storms.app;

/** A contender's way of making a call. */
@FunctionalInterface
public interface Caller {
  /** How every answer begins. */
  String FIRST_WORD = "Hello";

  /** Returns once the whole answer has been read, and throws if the call is lost. */
  void call(Ask ask, Runnable onOutput) throws Exception;
}
