package dev.breakwater.apps.hosts;

import java.lang.ref.Reference;

final class Garbage {
  private Garbage() {}

  /** Does not return while the object is held; the test's patience ends that. */
  static void awaitCollection(Reference<?> reference) throws InterruptedException {
    while (!reference.refersTo(null)) {
      System.gc();
      Thread.sleep(250);
    }
    System.out.println("collected");
  }
}
