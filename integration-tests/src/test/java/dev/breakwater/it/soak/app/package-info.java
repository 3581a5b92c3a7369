/** The soak's program for a forked JVM. It uses only the JDK and the puppet's drivers. */
package dev.breakwater.it.soak.app;
