# An image that holds the agent and a shell. From the repository's root, after `mvn package`:
#
#   docker build -f docs/examples/Dockerfile -t breakwater:0.1.0 agent/target
#
# It serves as the init container in kubernetes.yaml. Or copy the jar into an app's own image:
#
#   COPY --from=breakwater:0.1.0 /breakwater.jar /opt/breakwater.jar
#   ENV JAVA_TOOL_OPTIONS=-javaagent:/opt/breakwater.jar
FROM busybox:1.37
COPY breakwater.jar /breakwater.jar
USER 65534
CMD ["cp", "/breakwater.jar", "/agent/breakwater.jar"]
