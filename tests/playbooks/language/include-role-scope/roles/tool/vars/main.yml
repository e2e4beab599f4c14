kind: tool
