/**
 * The app inside a forked JVM, which makes HTTP calls as a test directs. It uses the JDK alone, so
 * that it fits on a class path with any client library.
 */
package dev.breakwater.it.puppet;
