package dev.breakwater.it.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * A test of a {@link SharedApp} that takes a {@link Scene}. It has mocks and settings of its own,
 * so it runs alongside the others.
 */
@Test
@Execution(ExecutionMode.CONCURRENT)
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface Scenario {
  /** Settings for this test's two providers, on top of three attempts and short delays. */
  String[] value() default {};

  /** Settings for the spare alone. */
  String[] spare() default {};

  /**
   * The keys of a route for all of the primary's models, such as {@code targets={primary}/*,
   * {spare}/other}.
   */
  String[] route() default {};

  /** The test is skipped for a client that lacks one of these. */
  Client.Feature[] needs() default {};
}
