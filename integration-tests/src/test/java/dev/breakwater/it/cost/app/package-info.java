/** The benchmarks' programs for forked JVMs. They use only the JDK and the puppet's drivers. */
package dev.breakwater.it.cost.app;
