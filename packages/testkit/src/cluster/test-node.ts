import type { WowNode } from '@wow/kernel'
import { TestCaller } from './test-caller.ts'

/** A real node, and the ways to harm it. */
export class TestNode extends TestCaller<WowNode> implements WowNode {}
